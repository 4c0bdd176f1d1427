"Reads the CSV file that it is given, and inserts 500,000 rows into SQLite in two ways. The twin is tables.py."
file := Smalltalk arguments first asFileReference.
total := 0.
rows := Time millisecondsToRun: [Csv rowsOf: file do: [:row | total := total + row second size]].
records := Time millisecondsToRun: [Csv recordsOf: file do: [:record | total := total + (record at: 'name') size]].

values := (1 to: 500000) collect: [:i | {i. 'user ' , i printString. i / 8.0}].
sql := 'insert into item values (?, ?, ?)'.
times := {[:db | db transaction: [values do: [:each | db execute: sql with: each]]].
    [:db | db execute: sql withEach: values]}
    collect: [:fill |
        Sqlite inMemory closeAfter: [:db | | time |
            db execute: 'create table item (id integer, name text, score real)'.
            time := Time millisecondsToRun: [fill value: db].
            selecting := Time millisecondsToRun: [
                db query: 'select * from item' do: [:row | total := total + (row at: 'name') size]].
            time]].
('result {1} csv-rows {2} csv-records {3} insert {4} insert-many {5} select {6}'
    format: {total. rows. records} , times , {selecting}) displayNl.
