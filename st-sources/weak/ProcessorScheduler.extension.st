ProcessorScheduler extend [
    finalizeCycle [
        "Runs the finalizers that are waiting, now and in this process."
        Finalizer mournAll
    ]
]
