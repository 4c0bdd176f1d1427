"A failed system call reports its own cause, whatever other processes do meanwhile."
rounds := 0.
[[1 milliSeconds wait. rounds := rounds + 1. ['/' asFileReference contents] on: Error do: [:error | nil]] repeat]
    forkAt: Processor userInterruptPriority.
causes := Set new.
[['missing' asFileReference contents] on: FileException do: [:error | causes add: error cause].
 rounds < 50] whileTrue.
causes asArray printNl. "=> #(#ENOENT)"
