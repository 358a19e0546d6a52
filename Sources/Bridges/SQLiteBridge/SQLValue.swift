package enum SQLValue {
  case null
  case integer(Int64)
  case real(Double)
  case text(String)
  case blob([UInt8])
}

/// What can be given to a statement as an argument.
package protocol SQLArgument {
  var sqlValue: SQLValue { get }
}

extension Int64: SQLArgument {
  package var sqlValue: SQLValue { .integer(self) }
}

extension Int: SQLArgument {
  package var sqlValue: SQLValue { .integer(Int64(self)) }
}

extension Bool: SQLArgument {
  package var sqlValue: SQLValue { .integer(self ? 1 : 0) }
}

extension Double: SQLArgument {
  package var sqlValue: SQLValue { .real(self) }
}

extension String: SQLArgument {
  package var sqlValue: SQLValue { .text(self) }
}

extension [UInt8]: SQLArgument {
  package var sqlValue: SQLValue { .blob(self) }
}

extension Optional: SQLArgument where Wrapped: SQLArgument {
  package var sqlValue: SQLValue { self?.sqlValue ?? .null }
}
