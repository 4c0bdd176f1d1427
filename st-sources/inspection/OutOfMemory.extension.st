OutOfMemory extend [
    abandonProcess [
        ExitReports noteShortage: self.
        super abandonProcess
    ]
]
