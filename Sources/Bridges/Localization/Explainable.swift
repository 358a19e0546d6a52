import Texts

/// An error that can say what happened. Errors themselves are plain values; the `Messages` target
/// holds the wording of Salon's own.
package protocol Explainable: Error, CustomStringConvertible {
  /// One or more whole sentences in the user's language, with the final full stop.
  var explanation: String { get }
}

extension Explainable {
  package var description: String { explanation }
}

/// What to tell the user of any error, as whole sentences.
package func explain(_ error: any Error) -> String {
  (error as? any Explainable)?.explanation ?? "\(error)".asSentence
}

/// Joins whole sentences.
package func sentences(_ parts: String?...) -> String {
  parts.compactMap { $0 }.joined(separator: " ")
}
