import GalleryModel
import GalleryStore
import Localization
import Messages
import Observation
import Texts

/// The titles and facts of the pictures that are on screen, read from the library as they are needed.
@MainActor @Observable
package final class PictureDetails: ChangeSubscriber {
  /// Several screens' worth. Beyond it, the half that was asked for last is kept.
  private static let capacity: Int = 5000

  private let reader: LibraryReader
  /// Stands for the cache in Observation, so that a batch of answers is one change.
  private var version: Int = 0
  @ObservationIgnored private var pictures: [PictureID: Picture] = [:]
  /// The hashes of the originals that had no file when they were last read.
  @ObservationIgnored private var missingOriginals: Set<String> = []
  /// The pictures that are current, or whose answer is on its way.
  @ObservationIgnored private var requested: Set<PictureID> = []
  @ObservationIgnored private var recent: [PictureID] = []

  /// `reader` must be the feed's, so that no answer overwrites a newer change set.
  init(reader: LibraryReader) {
    self.reader = reader
  }

  /// Nil until `prefetch` has been answered.
  package subscript(id: PictureID) -> Picture? {
    _ = version
    return pictures[id]
  }

  package func isMissing(_ original: Original) -> Bool {
    _ = version
    return missingOriginals.contains(original.sha256)
  }

  package func prefetch(_ ids: [PictureID]) {
    let wanted = ids.filter { !requested.contains($0) }
    guard !wanted.isEmpty else { return }
    if pictures.count > Self.capacity {
      requested.formIntersection(recent + ids)
      pictures = pictures.filter { requested.contains($0.key) }
    }
    requested.formUnion(wanted)
    recent = recent.suffix(Self.capacity / 2) + wanted
    reader.read { library in
      let pictures = try library.pictures.all(wanted)
      return (pictures: pictures, missing: library.originals.missingFiles(of: pictures))
    } then: { [weak self] answer in
      if let answer { self?.store(answer.pictures, missing: answer.missing) }
    }
  }

  /// What a message calls some pictures: "“Dunes”" or "3 pictures".
  func name(of ids: [PictureID]) -> String {
    guard ids.count == 1, let title = self[ids[0]]?.displayTitle else {
      return pictureCount(ids.count)
    }
    return tr("“\(title.shortened(to: 40))”")
  }

  package func apply(_ changes: ChangeSet) {
    guard let rows = changes.pictures, !changes.hasUnlistedMarks else {
      // The old values stay until the views have asked again, so that nothing blinks.
      requested = []
      version += 1
      return
    }
    let gone = rows.ids.subtracting(rows.pictures.map(\.id))
    store(rows.pictures, missing: rows.missingOriginals, removing: gone)
  }

  /// Views are told only if something that they can read has changed.
  private func store(_ loaded: [Picture], missing: Set<String>, removing gone: Set<PictureID> = [])
  {
    let missingBefore = missingOriginals
    if !missingOriginals.isEmpty {
      missingOriginals.subtract(loaded.compactMap(\.original?.sha256))
    }
    missingOriginals.formUnion(missing)
    var hasChanged = missingOriginals != missingBefore
    for id in gone where pictures.removeValue(forKey: id) != nil { hasChanged = true }
    for picture in loaded where requested.contains(picture.id) || pictures[picture.id] != nil {
      if pictures.updateValue(picture, forKey: picture.id) != picture { hasChanged = true }
    }
    if hasChanged { version += 1 }
  }
}
