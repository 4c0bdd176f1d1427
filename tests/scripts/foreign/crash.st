"A wrong declaration ends the run, but not before it has said where, and written what was printed."
Length := CLibrary process function: 'size_t strlen(long)'.
Object subclass: Measurer [ measure: address [ ^Length value: address ] ]
'before' displayNl. "=> before"
[Measurer new measure: 8] on: Error do: [:error | 'no handler is asked' displayNl].
"stderr: C crashed with SIGSEGV" "stderr: Measurer>>measure:" "exit: -11"
