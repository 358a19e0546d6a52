import FlowLayout
import GLibBridge
import GalleryModel
import Hashing
import Posix
import SalonData
import Scheduling
import Texts

/// A page that needs no network. Its pictures are encoded anew, which leaves all their metadata behind.
enum WebPageWriter {
  private static let pageName: String = "index.html"
  private static let picturesName: String = "pictures"

  static func write(_ job: ExportJob, to folder: FilePath) async throws {
    let template = Embedded.webPage.split(separator: "{pictures}").map(String.init)
    let checksums = try await BlockingQueue.files.run { _ in try Checksums(creatingIn: folder) }
    let page = try await BlockingQueue.files.run { _ in
      try FileSystem.makeDirectories(folder.appending(picturesName), permissions: .usual)
      let file = try File(creating: folder.appending(pageName), permissions: .usual)
      let head = template[0].replacing("{name}", with: Markup.escape(job.name.asCaption))
      try file.write(Array(head.utf8))
      return file
    }
    let count = job.ready.count
    try await job.eachVerifiedPicture { index, picture, image in
      let names = ["small", "large"].map { size in
        let name = FileNames.numbered(
          index + 1, of: count, title: size, fileExtension: image.facts.hasAlpha ? "png" : "jpg")
        return "\(picturesName)/\(name.replacing(" ", with: "-"))"
      }
      async let small = job.rendition(of: image, shorterSide: 480, keepsAlpha: true)
      async let large = job.rendition(of: image, shorterSide: 1600, keepsAlpha: true)
      let renditions = try await [small, large]
      let link = link(title: picture.title, facts: image.facts, small: names[0], large: names[1])
      try await BlockingQueue.files.run { _ in
        for (name, bytes) in zip(names, renditions) {
          try File(creating: folder.appending(name), permissions: .usual).write(bytes)
          try checksums.add(name, hash: SHA256.hash(bytes))
        }
        try page.write(Array(link.utf8))
      }
    }
    try await BlockingQueue.files.run { _ in
      try page.write(Array(template[1].utf8))
      try checksums.add(pageName, hash: SHA256.hash(fileAt: folder.appending(pageName)))
    }
  }

  private static func link(title: String, facts: PictureFacts, small: String, large: String)
    -> String
  {
    let ratio = FlowStyle().cellAspectRatio(for: facts.aspectRatio)
    // The leading 1 pads the colour to six digits.
    let color = String(0x100_0000 | facts.underlayColor, radix: 16)
    return """
      <a href="\(large)" style="--ratio:\(ratio);--backdrop:#\(color.dropFirst())">\
      <img src="\(small)" alt="\(Markup.escape(title.asCaption))" loading="lazy"></a>

      """
  }
}
