CError subclass: CDeclarationError [
    <comment: 'A C declaration is not understood, or declares what cannot be used.'>
]
