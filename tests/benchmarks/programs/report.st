"Reads sales from comma-separated text, and prints a ledger and tables by month, region and customer."
Object subclass: Sale [
    | date customer region product quantity price |

    Sale class >> fromRow: row [ ^self new setFields: ((row splitOn: ',') collect: [:each | each trimBoth]) ]

    setFields: fields [
        date := fields first asDate.
        customer := fields second capitalized.
        region := fields third asUppercase.
        product := fields fourth.
        quantity := fields fifth asInteger.
        price := fields sixth asNumber
    ]
    date [ ^date ]
    customer [ ^customer ]
    region [ ^region ]
    product [ ^product ]
    total [ ^quantity * price ]
    ledgerLine [
        ^'{1} {2} {3} x {4}' format: {date yyyymmdd. customer padRightTo: 12. quantity. self total asMoney}
    ]
]

Number extend [
    asMoney [ ^(self printShowingDecimalPlaces: 2) padLeftTo: 14 ]
]

Object subclass: Till [
    | dice |

    initialize [ dice := Dice new ]
    nextRow [
        ^String streamContents: [:out |
            out
                nextPutAll: ((Date year: 2023 month: 1 day: 1) addDays: (dice roll: 700)) yyyymmdd;
                nextPutAll: ', ';
                nextPutAll: (dice pick: #('acme' 'globex' 'initech' 'hooli'));
                print: (dice roll: 500);
                nextPutAll: ', ';
                nextPutAll: (dice pick: #('north' 'south' 'east' 'west'));
                nextPutAll: ', ';
                nextPutAll: (dice pick: #('bolt' 'nut' 'washer' 'gear' 'spring' 'lever'));
                nextPutAll: ', ';
                print: (dice roll: 20);
                nextPutAll: ', ';
                print: (dice roll: 400) * 0.25]
    ]
]

Object subclass: SalesReport [
    | sales |

    sales: aCollection [ sales := aCollection ]
    heading: title [ Transcript showCr: title; showCr: (String new: title size withAll: $-) ]
    table: title by: keyBlock [
        | groups |
        self heading: title.
        groups := sales groupedBy: keyBlock.
        groups keys asSortedCollection do: [:key | | totals |
            totals := (groups at: key) collect: [:each | each total].
            Transcript
                show: (key asString padRightTo: 12);
                show: (totals size printString padLeftTo: 8);
                show: totals sum asMoney;
                show: totals max asMoney;
                cr]
    ]
    loyalCustomers [
        | loyal |
        self heading: 'Customers who bought everything'.
        loyal := (sales groupedBy: #customer) select: [:group | (group collect: #product) asSet size = 6].
        loyal size printNl
    ]
    ledger [
        self heading: 'Ledger'.
        (sales sorted: [:a :b | a date < b date or: [a date = b date and: [a total >= b total]]])
            do: [:each | each ledgerLine displayNl]
    ]
]

till := Till new.
sales := OrderedCollection new.
80000 * Scale timesRepeat: [sales add: (Sale fromRow: till nextRow)].
(SalesReport new sales: sales)
    table: 'By month' by: [:each | each date year * 100 + each date monthIndex];
    table: 'By region' by: [:each | each region];
    table: 'By customer' by: [:each | each customer];
    loyalCustomers;
    ledger.
