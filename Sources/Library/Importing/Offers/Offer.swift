import GalleryModel
import Posix
import Texts

/// What another application put in a drop or on the clipboard, as far as it has been read.
package struct Offer: Sendable {
  /// The offered types, in the source's order.
  package let types: [String]
  /// The data of each type. Types that could not be read, or were empty, are missing.
  package var payloads: [String: [UInt8]]
  /// The files that the desktop portal gave for a transfer key.
  package var portalFiles: [FilePath] = []

  package init(types: [String], payloads: [String: [UInt8]] = [:]) {
    self.types = types
    self.payloads = payloads
  }

  /// One plan for each picture, in order. It touches neither the disk nor the network.
  package func plans() throws -> [ImportPlan] {
    let plans = try unlimitedPlans()
    guard plans.count <= Limits.itemsInDrop else { throw OfferError.tooManyItems }
    return plans
  }

  /// The plain text, if it has been read. Some sources end it with a NUL, which is left out.
  package var plainText: String? {
    plainBytes.map { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }

  /// Whether the offer comes from a page in a browser, as opposed to a file manager or an editor.
  var isWebContent: Bool { types.contains(where: OfferType.marksWebContent) }

  /// Whether the offer is web content, or has a type that browsers and some other programs offer.
  var mayBeWebContent: Bool {
    isWebContent || types.contains(OfferType.html) || types.contains(OfferType.mozURL)
  }

  /// A payload as UTF-8. One that is not in its encoding counts as missing, like a failed read.
  func text(_ type: String) -> [UInt8]? {
    payloads[type].flatMap {
      try? TextEncoding.utf8(from: $0, declared: OfferType.encoding(of: type, among: types))
    }
  }

  func firstLine(_ type: String) -> String? {
    text(type).flatMap(SourceLines.first).map { String(decoding: $0, as: UTF8.self) }
  }

  private var plainBytes: [UInt8]? { OfferType.plainText.lazy.compactMap(text).first }

  private func unlimitedPlans() throws -> [ImportPlan] {
    let listed = try listedSources()
    if !portalFiles.isEmpty { return portalPlans(listed: listed) }
    if listed.count > 1 { return listed.map(\.plan) }

    let webPlans = WebContent(self, listed: listed.first).plans
    if let file = listed.first, file.isFile {
      var plan = file.plan
      // The file is a browser's temporary copy, so the URL is the real source and the next candidate.
      if let remote = webPlans.first, webPlans.count == 1 {
        plan.candidates += remote.candidates
        plan.source = remote.source
        plan.page = remote.page
        plan.caption = remote.caption
      }
      return [plan]
    }
    if !webPlans.isEmpty { return webPlans }
    let link = text(OfferType.netscapeURL).flatMap(SourceLines.first).map(Array.init)
    let written = try lines(in: link ?? plainBytes).flatMap { line in
      ListLine.plans(on: line)
    }
    return written.filter { !mayBeWebContent || !$0.namesFile }
  }

  /// The entries of the URI list, without the files that a page's script may have put there.
  private func listedSources() throws -> [SourceReference] {
    let all =
      try references(in: text(OfferType.copiedFiles)).nonEmpty
      ?? references(in: text(OfferType.uriList))
    guard isWebContent, all.contains(where: \.isFile) else { return all }
    return all.count == 1 && listsBrowsersOwnCopy ? all : all.filter { !$0.isFile }
  }

  /// Whether the listed file is the browser's temporary copy of a picture on the web. A script can
  /// write the list too, but Firefox then repeats it in `pageData`.
  private var listsBrowsersOwnCopy: Bool {
    if types.contains(OfferType.pageData) {
      guard let scripted = payloads[OfferType.pageData], !Self.namesFile(pageData: scripted) else {
        return false
      }
    }
    let hasWebURL = [OfferType.promiseURL, OfferType.mozURL].contains {
      firstLine($0).flatMap { WebURL($0) } != nil
    }
    return hasWebURL && firstLine(OfferType.uriList).flatMap(FileURI.path(of:)) != nil
  }

  /// `pageData` is no text, but binary records whose strings are UTF-16LE.
  private static func namesFile(pageData: [UInt8]) -> Bool {
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let lowercased = pageData.map { capitals.contains($0) ? $0 | 0x20 : $0 }
    return lowercased.contains("f\0i\0l\0e\0:\0".utf8)
  }

  /// The list's paths come second. They often cannot be read from outside the sandbox, but sometimes
  /// only they can.
  private func portalPlans(listed: [SourceReference]) -> [ImportPlan] {
    portalFiles.enumerated().map { index, path in
      var plan = SourceReference.file(path.uri).plan
      if listed.count == portalFiles.count { plan.candidates += listed[index].plan.candidates }
      return plan
    }
  }

  private func references(in text: [UInt8]?) throws -> [SourceReference] {
    try lines(in: text).flatMap(SourceReference.all(inWritten:))
  }

  private func lines(in text: [UInt8]?) throws -> [[UInt8]] {
    // Room for a comment before every entry, and for the "copy" that heads a file manager's list.
    let limit = 2 * Limits.itemsInDrop + 2
    let all = SourceLines.split(text ?? [], limit: limit)
    let lines = all.filter { $0.first != UInt8(ascii: "#") }
    guard all.count < limit, lines.count <= Limits.itemsInDrop + 1 else {
      throw OfferError.tooManyItems
    }
    return lines
  }
}
