import Posix
import Texts

/// A source that gave no picture, and why.
package struct ImportFailure: Error {
  /// A URL without its login, a path or a name.
  package let label: String
  package let error: any Error

  package init(label: String, error: any Error) {
    self.label = SourceReference.isMeantAsURL(Array(label.utf8)) ? label.withoutLogin : label
    self.error = error
  }

  /// The last part of the label, for places with little room.
  package var name: String {
    (WebURL(label).map { $0.fileName ?? $0.host } ?? FilePath(label).name).shortened(to: 60)
  }
}
