"How the value of a handler is sent."
Object extend [ asHttpResponseTo: aRequest [ ^HttpResponse json: self ] ]
String extend [ asHttpResponseTo: aRequest [ ^HttpResponse text: self ] ]
ByteArray extend [ asHttpResponseTo: aRequest [ ^HttpResponse bytes: self ] ]
UndefinedObject extend [ asHttpResponseTo: aRequest [ ^HttpResponse status: 204 ] ]
FileReference extend [ asHttpResponseTo: aRequest [ ^HttpFiles responseFor: self to: aRequest ] ]
