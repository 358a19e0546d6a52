import DecoderProtocol
import GalleryModel
import GalleryStore
import Scheduling

/// A drop's plans, with each folder replaced by the pictures inside it.
package struct FolderExpansion: Sendable {
  package private(set) var plans: [ImportPlan] = []
  /// Folders that could not be read.
  package private(set) var failures: [ImportFailure] = []
  /// The folders that were given, by name.
  package private(set) var folders: [String] = []
  /// Files in those folders that are no pictures. Hidden ones are not counted.
  package private(set) var passedOver: Int = 0

  private var visited: Set<String> = []

  /// Blocks. Throws only if there are too many pictures, or it is cancelled.
  init(_ given: [ImportPlan], cancellation: Cancellation) throws {
    for plan in given {
      guard plan.candidates.count == 1, case .file(let uri) = plan.candidates[0] else {
        try append(plan)
        continue
      }
      try attempt(plan.label) { expansion in
        let entry: Location.Entry = try Location(uri: uri, cancellation: cancellation).entry()
        guard entry.kind == .folder else { return try expansion.append(plan) }
        expansion.folders.append(entry.name)
        try expansion.walk(entry)
      }
    }
  }

  private mutating func walk(_ folder: Location.Entry) throws {
    // A link that leads back up would be followed for ever.
    guard visited.insert(folder.identity ?? folder.location.uri).inserted else { return }
    let entries: [(order: NaturalOrder, entry: Location.Entry)] = try folder.location.children()
      .filter { !$0.isHidden }.map { (NaturalOrder($0.name), $0) }
    for (_, entry) in entries.sorted(by: { $0.order < $1.order }) {
      let plan: ImportPlan = SourceReference.file(entry.location.uri).plan
      try attempt(plan.label) { expansion in
        if entry.kind == .folder {
          try expansion.walk(entry)
        } else if try entry.kind == .file && Self.claimsToBePicture(entry) {
          try expansion.append(plan)
        } else {
          expansion.passedOver += 1
        }
      }
    }
  }

  /// A damaged picture or a RAW file is taken on, so that the user hears by name that it is missing.
  private static func claimsToBePicture(_ entry: Location.Entry) throws -> Bool {
    if LibraryLocation.isDatabase(named: entry.name) { return false }
    if Titles.hasPictureExtension(entry.name) { return true }
    let signature = FileSignature(
      head: try entry.location.open().read(upTo: FileSignature.headLength))
    return signature != .unknown && signature != .webPage
  }

  private mutating func append(_ plan: ImportPlan) throws {
    guard plans.count < Limits.itemsInDrop else { throw OfferError.tooManyItems }
    plans.append(plan)
  }

  private mutating func attempt(
    _ label: @autoclosure () -> String, _ work: (inout Self) throws -> Void
  ) throws {
    do {
      try work(&self)
    } catch  where !(error is CancellationError) && error as? OfferError != .tooManyItems {
      failures.append(ImportFailure(label: label(), error: error))
    }
  }
}
