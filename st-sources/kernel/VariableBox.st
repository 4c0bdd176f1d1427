Object subclass: VariableBox [
    <comment: 'I hold a variable that blocks share because it changes after they capture it. Only the VM looks inside
me.'>
]
