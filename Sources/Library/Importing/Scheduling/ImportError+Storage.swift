import FoundationEssentials
import GalleryModel
import Texts

extension ImportError {
  /// A code that a later Salon stored is shown as it stands.
  package init(stored failure: Picture.Failure) {
    switch failure {
    case .message(let text):
      self = .other(message: text.asSentence)
    case .code(let code):
      do {
        self = try JSONDecoder().decode(ImportError.self, from: Data(code.utf8))
      } catch {
        self = .other(message: code.asSentence)
      }
    }
  }

  /// What the library stores of it.
  func code() throws -> String {
    String(decoding: try JSONEncoder().encode(self), as: UTF8.self)
  }
}
