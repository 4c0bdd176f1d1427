Error subclass: SubclassResponsibility [
    <comment: 'A subclass lacks a method that its superclass relies on.'>
]
