import GalleryModel

extension Snapshot {
  /// What is sorted by itself: some of a gallery's pictures, or all for nil, section by section. `end` is
  /// the heading that follows.
  package func runs(of ids: [PictureID]?, in gallery: GalleryID) throws -> [(
    pictures: [Picture], end: SectionID?
  )] {
    let chosen = ids.map(Set.init)
    let all = try pictures.all(in: gallery)
    let headings = try order.tiles(in: gallery, folding: false).headings
    return zip([0] + headings.map(\.index), headings + [nil]).map { start, end in
      (
        all[start..<(end?.index ?? all.count)].filter { chosen?.contains($0.id) ?? true },
        end?.section.id
      )
    }
  }
}
