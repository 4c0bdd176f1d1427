Error subclass: ModificationForbidden [
    <comment: 'Something tried to change a literal or another read-only object.'>
]
