/// A reason that is already worded, for the callers that have no error type of their own yet.
package struct Refusal: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}
