import GalleryModel
import GalleryStore
import Localization
import Messages
import Posix
import Texts

enum EditCommand: Command {
  static let name: String = "edit"
  static let usage: String =
    "ID... [--title TEXT] [--note TEXT] [--stars 0-5] [--flag FLAG] [--tag TAG]... [--untag TAG]... [--rotate 90|180|270] [--flip] [--crop X,Y,WIDTH,HEIGHT] [--revert]"
  static let summary: String = tr("Change pictures’ texts and marks, or turn, flip and crop them")
  static let flags: [Flag] =
    [.title, .pattern, .note, .stars, .flag, .tag, .untag, .json] + AdjustmentArguments.flags

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    try arguments.requireAtMostOne(of: .title, .pattern)
    let patch = PicturePatch(title: arguments.text(.title), note: arguments.text(.note))
    let pattern = try arguments.pattern(.pattern)
    let changes = try markChanges(from: arguments)
    let adjusting = try AdjustmentArguments(arguments)
    let needsOriginal = !changes.isEmpty || !adjusting.isEmpty
    let hasChange = patch != PicturePatch() || pattern != nil || needsOriginal
    guard hasChange, patch.title?.trimmed != "", arguments.text(.pattern)?.trimmed != "" else {
      throw UsageError.wrongForm(Self.self)
    }
    let editor = CommandEditor(arguments: arguments, library: library)
    return try await editor.editNamedPictures(
      for: Self.self, lifecycle: nil, mustBeLoaded: needsOriginal, check: adjusting.check
    ) {
      transaction, pictures in
      let ids = pictures.map(\.id)
      try transaction.apply(.sequence(ids.map { .describe($0, patch) }))
      if let pattern { try transaction.apply(.retitle(ids, pattern)) }
      try transaction.apply(.mark(ids, changes))
      // A picture that is named twice is turned once.
      var seen: Set<PictureID> = []
      let distinct = pictures.filter { seen.insert($0.id).inserted }
      try transaction.apply(.sequence(distinct.flatMap(adjusting.edits)))
      return ids
    }
  }

  private static func markChanges(from arguments: Arguments) throws -> [MarkChange] {
    guard !(arguments.texts(.tag) + arguments.texts(.untag)).contains(where: \.asTagName.isEmpty)
    else {
      throw UsageError.wrongText(LibraryError.emptyTag)
    }
    var changes =
      arguments.texts(.untag).map(MarkChange.untag) + arguments.texts(.tag).map(MarkChange.tag)
    if let stars = try arguments.number(.stars, in: Marks.starRange) {
      changes.append(.stars(stars))
    }
    if let flag: Marks.Flag = try arguments.choice(.flag) { changes.append(.flag(flag)) }
    return changes
  }
}
