import GalleryModel

extension Snapshot {
  /// The titles that a pattern gives to the first pictures of a run of `count`.
  package func titles(of ids: [PictureID], by pattern: TitlePattern, count: Int) throws
    -> [(id: PictureID, title: String)]
  {
    let names = Dictionary(uniqueKeysWithValues: try galleries.all().map { ($0.id, $0.name) })
    return try zip(pictures.all(ids), 1...).map { picture, number in
      let title = pattern.title(
        of: picture, number: number, count: count, gallery: names[picture.gallery] ?? "",
        section: try sections.section(of: picture.id)?.name ?? "")
      return (picture.id, title)
    }
  }
}
