import Importing
import Localization
import Texts

/// Something that the user is told in a toast. Its texts are plain, never markup.
package struct Notice {
  package struct Action {
    package let label: String
    package let run: @MainActor () -> Void
  }

  package let text: String
  /// One line for each thing that went wrong. A notice that has any is not replaced by the next.
  package let problems: [String]
  package let action: Action?
  /// Whether it stays as long as one with problems, as an offer must that nobody was waiting for.
  package let isImportant: Bool
  /// Whether its problems are those of long work, so that it stays until it is closed. The user may be away.
  package let waitsToBeSeen: Bool
  /// A finished export, to open, show and drag.
  package let file: ExportedFile?

  package init(
    _ text: String, problems: [String] = [], action: Action? = nil, isImportant: Bool = false,
    waitsToBeSeen: Bool = false, file: ExportedFile? = nil
  ) {
    self.file = file
    self.isImportant = isImportant
    self.waitsToBeSeen = waitsToBeSeen
    self.text = text.withoutControlCharacters
    self.problems = problems.map(\.withoutControlCharacters)
    self.action = action
  }

  /// `outcome` is a whole sentence that says what did not happen.
  package init(_ outcome: String, because error: any Error, action: Action? = nil) {
    let text = sentences(outcome, explain(error))
    self.init(text, problems: [text], action: action)
  }

  /// For a collection or another application's library that could not be read.
  init(notImported failure: ImportFailure) {
    let text = sentences(tr("“\(failure.name)” was not imported."), explain(failure.error))
    self.init(text, problems: [explain(failure)])
  }
}
