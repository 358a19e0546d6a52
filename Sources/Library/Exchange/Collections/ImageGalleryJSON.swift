import Importing
import Texts

/// The documents of the Image Gallery app for iOS: one gallery, or a list of live and deleted ones.
enum ImageGalleryJSON {
  private struct Gallery: Decodable {
    struct Image: Decodable {
      let url: String
      let aspectRatio: LenientNumber?
    }

    let name: String?
    let images: [Image]
  }

  static func read(_ text: TextPayload, name: String) throws -> [ForeignGallery] {
    guard text.lines(limit: 1).first?.first == UInt8(ascii: "[") else {
      return [convert(try decodeJSON(Gallery.self, from: text), name: name, isDeleted: false)]
    }
    let lists: [[Gallery]] = try decodeJSON([[Gallery]].self, from: text)
    guard lists.count <= 2 else {
      throw CollectionError.tooManyLists(count: lists.count)
    }
    return lists.enumerated().flatMap { index, list in
      list.map { convert($0, name: name, isDeleted: index == 1) }
    }
  }

  private static func convert(_ gallery: Gallery, name: String, isDeleted: Bool) -> ForeignGallery {
    var result = ForeignGallery(name: gallery.name ?? name)
    result.isDeleted = isDeleted
    result.entries = gallery.images.map { image in
      let reference: SourceReference? = SourceReference(image.url)
      // Such a document cannot name a local file. Its place is kept, as for any dead address.
      let refused = ImportPlan(
        candidates: [.download(image.url.shortened(to: 2000))],
        fileName: FileURI.name(of: image.url))
      let ratio: Float? = image.aspectRatio.map { Float($0.value) }.flatMap {
        $0 > 0 && $0.isFinite ? $0 : nil
      }
      return ForeignGallery.Entry(
        plan: reference.flatMap { $0.isFile ? nil : $0.plan } ?? refused, aspectRatio: ratio)
    }
    return result
  }
}
