import GalleryModel
import Posix

/// What another application put in a drop or on the clipboard, as far as it has been read.
package struct Offer: Sendable {
  /// In the source's order.
  package let types: [String]
  /// Formats that could not be read, or were empty, are missing.
  package var payloads: [String: [UInt8]]
  /// The files that the desktop portal gave for a transfer key.
  package var portalFiles: [FilePath] = []

  package init(types: [String], payloads: [String: [UInt8]] = [:]) {
    self.types = types
    self.payloads = payloads
  }

  /// One plan for each picture, in order. It touches neither the disk nor the network.
  package func plans() throws -> [ImportPlan] {
    let plans: [ImportPlan] = try unlimitedPlans()
    guard plans.count <= Limits.itemsInDrop else { throw OfferError.tooManyItems }
    return plans
  }

  /// The drop's plain text, if that is all it is.
  package var plainText: String? {
    OfferType.plainText.lazy.compactMap(text).first?.string
  }

  func text(_ type: String) -> TextPayload? { payloads[type].map(TextPayload.init) }

  func firstLine(_ type: String) -> String? {
    text(type)?.lines(limit: 1).first.map { String(decoding: $0, as: UTF8.self) }
  }

  /// Whether it comes from a page in a browser, as opposed to a file manager or an editor.
  var isWebContent: Bool { types.contains(where: OfferType.marksWebContent) }

  /// The entries of the URI list. A page's script can write that list, but Firefox then repeats
  /// it in a format of its own; only a file that the browser itself added is believed.
  func listed() throws -> [SourceReference] {
    let all: [SourceReference] =
      try references(in: text(OfferType.copiedFiles)).nonEmpty
      ?? references(in: text(OfferType.uriList))
    guard isWebContent, all.contains(where: \.isFile) else { return all }
    let scripted = String(
      decoding: (payloads[OfferType.pageData] ?? []).filter { $0 != 0 }, as: UTF8.self)
    let isBrowsersOwn: Bool =
      all.count == 1 && !scripted.lowercased().contains("file:")
      && (types.contains(OfferType.pageData) ? payloads[OfferType.pageData] != nil : true)
      && [OfferType.promiseURL, OfferType.mozURL].contains {
        firstLine($0).flatMap { WebURL($0) } != nil
      }
      && FileURI.path(ofBytes: text(OfferType.uriList)?.lines(limit: 1).first ?? []) != nil
    return isBrowsersOwn ? all : all.filter { !$0.isFile }
  }

  private func unlimitedPlans() throws -> [ImportPlan] {
    let listed: [SourceReference] = try listed()
    if !portalFiles.isEmpty { return portalPlans(listed: listed) }
    if listed.count > 1 { return listed.map(\.plan) }

    let web = WebContent(self, listed: listed.first)
    if let file = listed.first, file.isFile {
      var plan: ImportPlan = file.plan
      // A browser's temporary copy: the address is the real source, and the way back to it.
      if let remote = web.plans.first, web.plans.count == 1 {
        plan.candidates += remote.candidates
        (plan.source, plan.page, plan.caption) = (remote.source, remote.page, remote.caption)
      }
      return [plan]
    }
    if let plans = web.plans.nonEmpty { return plans }

    let written: [SourceReference] = try references(
      in: OfferType.plainText.lazy.compactMap(text).first)
    let isFromBrowser: Bool =
      isWebContent || types.contains(OfferType.mozURL) || types.contains(OfferType.html)
    return written.filter { !isFromBrowser || !$0.isFile }.map(\.plan)
  }

  /// The list's own paths often cannot be read from outside the sandbox, but sometimes only they can.
  private func portalPlans(listed: [SourceReference]) -> [ImportPlan] {
    portalFiles.enumerated().map { index, path in
      var plan: ImportPlan = SourceReference.file(path.uri).plan
      if listed.count == portalFiles.count { plan.candidates += listed[index].plan.candidates }
      return plan
    }
  }

  private func references(in text: TextPayload?) throws -> [SourceReference] {
    // Room for a comment before every entry.
    let most: Int = 2 * Limits.itemsInDrop + 2
    let all: [[UInt8]] = text?.lines(limit: most) ?? []
    let lines: [[UInt8]] = all.filter { $0.first != UInt8(ascii: "#") }
    guard all.count < most, lines.count <= Limits.itemsInDrop + 1 else {
      throw OfferError.tooManyItems
    }
    return lines.flatMap(SourceReference.all(inWritten:))
  }
}

extension Array {
  var nonEmpty: Self? { isEmpty ? nil : self }
}
