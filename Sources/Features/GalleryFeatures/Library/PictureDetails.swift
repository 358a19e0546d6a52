import DragDrop
import GalleryModel
import GalleryStore
import Posix

/// The titles and facts of the pictures that are on screen, read from the library as they are needed.
@MainActor
package final class PictureDetails {
  /// Several screens' worth. Beyond it, the half that was asked for last is kept.
  private static let capacity: Int = 5000

  package let didChange: ChangeSignal = ChangeSignal()
  var didFail: @MainActor (any Error) -> Void = { _ in }

  private let library: LibraryQueue
  private var pictures: [PictureID: Picture] = [:]
  /// The hashes of the originals that had no file when they were last read.
  private var missing: Set<String> = []
  /// Asked for since they last changed, whether or not the answer has come.
  private var requested: Set<PictureID> = []
  private var recent: [PictureID] = []

  init(library: LibraryQueue) {
    self.library = library
  }

  /// Nil until `prefetch` has been answered. It may be a moment out of date.
  package subscript(id: PictureID) -> Picture? { pictures[id] }

  package func isMissing(_ original: Original) -> Bool { missing.contains(original.sha256) }

  package func prefetch(_ ids: [PictureID]) {
    let wanted: [PictureID] = ids.filter { !requested.contains($0) }
    guard !wanted.isEmpty else { return }
    if pictures.count > Self.capacity {
      requested.formIntersection(recent + ids)
      pictures = pictures.filter { requested.contains($0.key) }
    }
    requested.formUnion(wanted)
    recent = recent.suffix(Self.capacity / 2) + wanted
    library.submit { library, _ -> ([Picture], [String]) in
      let pictures: [Picture] = try library.pictures(wanted)
      let lost: [Original] = pictures.compactMap(\.original).filter {
        !FileSystem.exists(library.location.path(of: $0))
      }
      return (pictures, lost.map(\.sha256))
    } then: { [weak self] result in
      do {
        let (pictures, lost): ([Picture], [String]) = try result.get()
        self?.noteFiles(of: pictures, lost: lost)
        self?.store(pictures)
      } catch { self?.didFail(error) }
    }
  }

  /// Always fresh from the library.
  func load(_ ids: [PictureID]) async throws -> [Picture] {
    try await library.run { try $0.pictures(ids) }
  }

  func forgetAll() {
    (pictures, requested, missing) = ([:], [], [])
  }

  /// Takes note of changes to the pictures that have been asked for.
  func update(_ changed: [Picture]) {
    noteFiles(of: changed, lost: [])
    store(changed.filter { requested.contains($0.id) })
  }

  private func noteFiles(of seen: [Picture], lost: [String]) {
    if !missing.isEmpty { missing.subtract(seen.compactMap(\.original?.sha256)) }
    missing.formUnion(lost)
  }

  private func store(_ loaded: [Picture]) {
    for picture in loaded { pictures[picture.id] = picture }
    didChange.send()
  }

  /// Nil is all of them. The old values stay until the new ones come, so that nothing blinks.
  func invalidate(_ ids: [PictureID]?) {
    if let ids { requested.subtract(ids) } else { requested = [] }
    didChange.send()
  }
}
