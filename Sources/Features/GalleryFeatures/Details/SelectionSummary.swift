import GLibBridge
import GalleryModel
import GalleryStore

/// What any number of pictures have in common. A value on which they differ is nil.
package struct SelectionSummary: Equatable, Sendable {
  package struct TagUse: Equatable, Sendable {
    package let name: String
    /// Whether every picture has it.
    package let isOnAll: Bool

    package init(name: String, isOnAll: Bool) {
      self.name = name
      self.isOnAll = isOnAll
    }
  }

  package struct Holder: Equatable, Sendable {
    package let gallery: GalleryID
    /// The gallery's copies of the pictures.
    package let pictures: [PictureID]
  }

  package let ids: PictureSet
  package let title: String?
  package let note: String?
  package let stars: Int?
  package let flag: Marks.Flag?
  package let tags: [TagUse]
  /// The live galleries that hold any of them, in the sidebar's order.
  package let holders: [Holder]
  package let byteCount: Int
  /// The first few, for a preview.
  package let samples: [AdjustedImage]
  /// What is written in the file of a lone picture.
  package private(set) var metadata: Metadata = Metadata()
  /// Whether a lone picture was kept because a larger copy did not load.
  package private(set) var isSmallerCopy: Bool = false
  /// Whether any of them lacks a title, a note or marks that its file has.
  package let lacksLabels: Bool

  /// `ordered` is the pictures in display order.
  init(of ordered: [PictureID], in library: Snapshot) throws {
    let pictures = try library.pictures.all(ordered)
    ids = PictureSet(ordered)
    title = pictures.common(\.title)
    note = pictures.common(\.note)
    stars = pictures.common(\.marks.stars)
    flag = pictures.common(\.marks.flag)
    byteCount = pictures.reduce(0) { $0 + ($1.original?.byteCount ?? 0) }
    samples = Array(pictures.lazy.compactMap(\.image).prefix(3))

    lacksLabels = try !library.labelEdits(for: ordered, limit: 1).isEmpty
    if pictures.count == 1, let original = pictures[0].original {
      metadata = try library.metadata[original]
      isSmallerCopy =
        try pictures[0].lifecycle == .live && !library.metadata.largerCopies(of: original).isEmpty
    }

    var uses: [String: Int] = [:]
    var copies: [GalleryID: Set<PictureID>] = [:]
    for picture in pictures {
      for tag in picture.marks.tags { uses[tag, default: 0] += 1 }
      for copy in try library.pictures.liveCopies(of: picture) {
        copies[copy.gallery, default: []].insert(copy.id)
      }
    }
    tags = uses.keys.map { ($0.caseFolded, $0) }.sorted(by: <).map {
      TagUse(name: $1, isOnAll: uses[$1] == pictures.count)
    }
    holders = try library.galleries.live().compactMap { gallery in
      copies[gallery.id].map {
        Holder(gallery: gallery.id, pictures: $0.sorted { $0.rawValue < $1.rawValue })
      }
    }
  }
}

extension [Picture] {
  fileprivate func common<Value: Equatable>(_ value: (Picture) -> Value) -> Value? {
    first.map(value).flatMap { shared in allSatisfy { value($0) == shared } ? shared : nil }
  }
}
