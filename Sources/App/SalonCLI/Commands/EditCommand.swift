import GalleryModel
import Localization
import Texts

enum EditCommand: Command {
  static let name: String = "edit"
  static let usage: String = "ID [--title TEXT] [--note TEXT]"
  static let summary: String = tr("Change a picture’s title or note")
  static let flags: [Flag] = [.title, .note, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let patch = PicturePatch(title: arguments.text(.title), note: arguments.text(.note))
    guard arguments.words.count == 1, patch != PicturePatch(), patch.title?.trimmed != "" else {
      throw UsageError.wrongForm(Self.self)
    }
    let editor = CommandEditor(arguments: arguments, library: library)
    return try await editor.editNamedPictures(for: Self.self, lifecycle: nil) {
      transaction, pictures in
      try transaction.apply(.describe(pictures[0].id, patch))
      return [pictures[0].id]
    }
  }
}
