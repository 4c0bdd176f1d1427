"""The twin of tables.st."""
import csv
import sqlite3
import sys
import time


def now() -> int:
    return time.perf_counter_ns() // 1_000_000


def main(path: str) -> None:
    total, times = 0, {}
    with open(path, newline="", encoding="utf-8") as file:
        start = now()
        for row in csv.reader(file):
            total += len(row[1])
        times["csv-rows"] = now() - start
        file.seek(0)
        start = now()
        for record in csv.DictReader(file):
            total += len(record["name"])
        times["csv-records"] = now() - start

    values = [(i, f"user {i}", i / 8) for i in range(1, 500_001)]
    sql = "insert into item values (?, ?, ?)"
    for name in ("insert", "insert-many"):
        db = sqlite3.connect(":memory:")
        db.row_factory = sqlite3.Row
        db.execute("create table item (id integer, name text, score real)")
        start = now()
        with db:
            if name == "insert":
                for each in values:
                    db.execute(sql, each)
            else:
                db.executemany(sql, values)
        times[name] = now() - start
        start = now()
        for found in db.execute("select * from item"):
            total += len(found["name"])
        selecting = now() - start
    print("result", total, *(f"{name} {taken}" for name, taken in times.items()), "select", selecting)


main(sys.argv[1])
