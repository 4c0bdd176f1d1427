// The twin of http.st.
const server = require("http").createServer((request, response) => {
  const id = /^\/users\/([^/]+)$/.exec(request.url)[1];
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ id: Number(id), name: "Ann" }));
});
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
