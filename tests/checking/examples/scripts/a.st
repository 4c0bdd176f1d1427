Integer extend [ double [ ^self * 2 ] ]
Object subclass: Point [ | a | read [ ^a ] ]
3 double
