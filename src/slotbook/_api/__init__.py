"""The one door: everything that the command line, or any other program, can do with a store.

store                      `Store`, with a method for each command
uses/                      what each method checks and does
rows, results, advice      what the methods return, and in `schema` the types of their columns
parameters, frames         values on their way in, and Arrow and pandas on the way out
"""
