import DragDrop
import GalleryModel
import GalleryStore

/// The titles and facts of the pictures that are on screen, read from the library as they are needed.
@MainActor
package final class PictureDetails {
  /// Several screens' worth. Beyond it the cache starts afresh.
  private static let capacity: Int = 5000

  package let didChange: ChangeSignal = ChangeSignal()
  var didFail: @MainActor (any Error) -> Void = { _ in }

  private let library: LibraryQueue
  private var pictures: [PictureID: Picture] = [:]
  /// Asked for since they last changed, whether or not the answer has come.
  private var requested: Set<PictureID> = []

  init(library: LibraryQueue) {
    self.library = library
  }

  /// Nil until `prefetch` has been answered. It may be a moment out of date.
  package subscript(id: PictureID) -> Picture? { pictures[id] }

  package func prefetch(_ ids: [PictureID]) {
    let missing: [PictureID] = ids.filter { !requested.contains($0) }
    guard !missing.isEmpty else { return }
    if pictures.count > Self.capacity {
      requested = Set(ids)
      pictures = pictures.filter { requested.contains($0.key) }
    }
    requested.formUnion(missing)
    library.submit { library, _ in
      try library.pictures(missing)
    } then: { [weak self] result in
      do { self?.store(try result.get()) } catch { self?.didFail(error) }
    }
  }

  /// Always fresh from the library.
  func load(_ ids: [PictureID]) async throws -> [Picture] {
    try await library.run { try $0.pictures(ids) }
  }

  func store(_ loaded: [Picture]) {
    for picture in loaded { pictures[picture.id] = picture }
    didChange.send()
  }

  /// Nil is all of them. The old values stay until the new ones come, so that nothing blinks.
  func invalidate(_ ids: [PictureID]?) {
    if let ids { requested.subtract(ids) } else { requested = [] }
    didChange.send()
  }
}
