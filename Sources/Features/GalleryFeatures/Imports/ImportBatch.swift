import GalleryModel
import Importing
import Localization
import Texts

/// The pictures of one drop, from the saving of their places to the one message about them.
@MainActor
final class ImportBatch {
  /// A picture that was not added, because the gallery already has it.
  struct Repeat {
    let kept: Picture
    /// The withdrawn row, which still marks where the picture was dropped.
    let place: PictureID
    let title: String
  }

  var remaining: Int = 0
  var total: Int = 0
  var added: Int = 0
  var failures: [ImportFailure] = []
  var repeats: [Repeat] = []
  var passedOver: Int = 0
  var hadFolders: Bool = false

  /// Nil if the pictures speak for themselves.
  func summary(addAnyway: @escaping @MainActor () -> Void) -> Notice? {
    let problems: [String] = failures.map(explain)
    let action: Notice.Action? =
      repeats.isEmpty ? nil : Notice.Action(label: tr("Add Anyway"), run: addAnyway)
    if failures.count == 1, repeats.isEmpty, !hadFolders {
      return Notice(
        tr("“\(failures[0].name)” was not added: \(explain(failures[0].error))"), problems: problems
      )
    }
    if repeats.count == 1, failures.isEmpty, !hadFolders {
      return Notice(
        tr("“\(repeats[0].kept.title.shortened(to: 40))” is already in this gallery"),
        action: action)
    }
    guard hadFolders || !failures.isEmpty || !repeats.isEmpty else { return nil }
    let names: [String] = failures.prefix(2).map(\.name) + (failures.count > 2 ? ["…"] : [])
    let parts: [String?] = [
      added > 0
        ? tr(added, "{n} picture added", "{n} pictures added")
        : total == 0 && failures.isEmpty ? tr("No pictures found") : nil,
      repeats.isEmpty ? nil : tr(repeats.count, "{n} already in this gallery"),
      failures.isEmpty
        ? nil
        : tr(failures.count, "{n} not added (\(names.joined(separator: ", ")))"),
      passedOver > 0
        ? tr(passedOver, "{n} other file passed over", "{n} other files passed over") : nil,
    ]
    let text: String = parts.compactMap { $0 }.joined(separator: ", ")
    return text.isEmpty ? nil : Notice(text, problems: problems, action: action)
  }
}
