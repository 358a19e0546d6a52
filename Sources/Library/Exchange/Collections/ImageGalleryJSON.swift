import Importing
import Texts

/// The documents of the Image Gallery app for iOS: one gallery, or a list of live and deleted ones.
enum ImageGalleryJSON {
  private struct Image: Decodable {
    let url: String
    let aspectRatio: LenientNumber?
  }

  private struct Gallery: Decodable {
    let name: String?
    let images: [Image]
  }

  static func gallery(from text: [UInt8], defaultName: String) throws -> ForeignGallery {
    convert(try JSONReader.decode(Gallery.self, from: text), defaultName: defaultName)
  }

  static func galleries(from text: [UInt8], defaultName: String) throws -> [ForeignGallery] {
    let lists = try JSONReader.decode([[Gallery]].self, from: text)
    guard lists.count <= 2 else { throw CollectionError.tooManyLists(count: lists.count) }
    return lists.enumerated().flatMap { index, list in
      list.map { convert($0, defaultName: defaultName, isDeleted: index == 1) }
    }
  }

  private static func convert(_ gallery: Gallery, defaultName: String, isDeleted: Bool = false)
    -> ForeignGallery
  {
    var result = ForeignGallery(name: gallery.name ?? defaultName)
    result.isDeleted = isDeleted
    result.entries = gallery.images.map { image in
      let ratio = image.aspectRatio.map { Float($0.value) }
      return ForeignGallery.Entry(
        plan: plan(for: image.url), aspectRatio: ratio.flatMap { $0 > 0 && $0.isFinite ? $0 : nil })
    }
    return result
  }

  /// Such a document may not name a local file. That, like any invalid URL, becomes a failed download.
  private static func plan(for url: String) -> ImportPlan {
    if let reference = SourceReference(url), !reference.isFile { return reference.plan }
    let shown = url.withoutLogin.shortened(to: 2000)
    return ImportPlan(candidates: [.download(shown)], fileName: FileURI.name(of: shown))
  }
}
