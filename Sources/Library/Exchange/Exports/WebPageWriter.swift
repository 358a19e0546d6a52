import FlowLayout
import GalleryModel
import Hashing
import Posix
import SalonData
import Scheduling
import Texts

/// A page that needs no network. Its pictures are encoded anew, which leaves all their metadata behind.
enum WebPageWriter {
  private static let page: String = "index.html"
  private static let pictures: String = "pictures"

  static func write(_ job: ExportJob, to folder: FilePath) async throws {
    let parts: [Substring] = Embedded.webPage.split(separator: "{pictures}")
    let head = String(parts[0]).replacing("{name}", with: escaped(job.name))
    let (page, checksums): (File, Checksums) = try await BlockingQueue.files.run { _ in
      try FileSystem.makeDirectories(folder.appending(pictures), permissions: .usual)
      let file = try File(creating: folder.appending(Self.page), permissions: .usual)
      try file.write(Array(head.utf8))
      return (file, try Checksums(creatingIn: folder))
    }
    let count: Int = job.ready.count
    try await job.eachPicture { index, picture, original in
      let facts: PictureFacts = original.facts
      let names: [String] = ["small", "large"].map {
        "\(pictures)/"
          + FileNames.numbered(
            index + 1, of: count, title: $0, fileExtension: facts.hasAlpha ? "png" : "jpg"
          ).replacing(" ", with: "-")
      }
      async let small: [UInt8] = job.rendition(of: original, shorterSide: 480, keepsAlpha: true)
      async let large: [UInt8] = job.rendition(of: original, shorterSide: 1600, keepsAlpha: true)
      let files: [[UInt8]] = try await [small, large]
      let backdrop = String(
        0x100_0000 | (facts.backdropColor ?? facts.averageColor), radix: 16
      ).dropFirst().description
      let link = """
        <a href="\(names[1])" style="--ratio:\(FlowStyle().cellAspectRatio(for: facts.aspectRatio));--backdrop:#\(backdrop)">\
        <img src="\(names[0])" alt="\(escaped(picture.title))" loading="lazy"></a>

        """
      try await BlockingQueue.files.run { _ in
        for (name, bytes) in zip(names, files) {
          try File(creating: folder.appending(name), permissions: .usual).write(bytes)
          try checksums.add(name, hash: SHA256.hash(bytes))
        }
        try page.write(Array(link.utf8))
      }
    }
    try await BlockingQueue.files.run { [tail = Array(parts[1].utf8)] _ in
      try page.write(tail)
      try checksums.add(Self.page, hash: SHA256.hash(fileAt: folder.appending(Self.page)))
    }
  }

  private static func escaped(_ text: String) -> String {
    text.withoutControlCharacters.unicodeScalars.map {
      "&<>\"'".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0)
    }.joined()
  }
}
