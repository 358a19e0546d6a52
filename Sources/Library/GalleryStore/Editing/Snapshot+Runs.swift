import GalleryModel

extension Snapshot {
  /// What is sorted by itself: some of a gallery's pictures, or all for nil, section by section. `end` is
  /// the heading that follows.
  package func runs(of ids: [PictureID]?, in gallery: GalleryID) throws -> [(
    pictures: [PictureID], end: SectionID?
  )] {
    let chosen = ids.map(Set.init)
    let headings = try sections.all(in: gallery)
    return try zip([.first] + headings.map(\.key), headings + [nil]).map { start, end in
      let all = try pictures.ids(in: gallery, keys: start...(end?.key ?? .last), limit: .max)
      return (chosen.map { all.filter($0.contains) } ?? all, end?.id)
    }
  }
}
