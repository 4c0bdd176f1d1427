Object subclass: Tool [ run [ ^1 ] ]
