import GalleryModel
import GalleryStore
import Importing

/// What became of the pictures of one drop.
struct ImportSummary {
  /// A picture that was not added, because the gallery already has it.
  struct Repeat {
    let duplicate: Duplicate
    let title: String
  }

  var added: [PictureID] = []
  var failures: [ImportFailure] = []
  /// What is amiss with pictures that were added.
  var warnings: [ImportFailure] = []
  var repeats: [Repeat] = []
  /// Files in the drop's folders that are no pictures.
  var passedOverCount: Int = 0
  var hadFolders: Bool = false
  /// The drop gave no picture to load at all.
  var wasEmpty: Bool = false

  var addedCount: Int { added.count }

  mutating func add(_ result: ImportResult<PictureID>) {
    switch result.outcome {
    case .added:
      added.append(result.key)
      // Details tells of a smaller copy, which is common and loses nothing that was dropped.
      warnings += result.warnings.filter {
        if case ImportWarning.smallerCopy = $0.error { false } else { true }
      }
    case .duplicate(let duplicate):
      repeats.append(Repeat(duplicate: duplicate, title: result.plan.title))
    default: if let failure = result.failure { failures.append(failure) }
    }
  }

  mutating func add(_ expansion: FolderExpansion) {
    failures += expansion.failures
    passedOverCount += expansion.passedOver
    hadFolders = hadFolders || !expansion.folders.isEmpty
    wasEmpty = expansion.plans.isEmpty
  }
}
