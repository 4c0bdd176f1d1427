Integer extend [ double [ ^self * 2 ] ]
Object subclass: Point [ | b | read [ ^b ] ]
3 double
