import GalleryModel

/// The part of an offer that speaks of pictures on the web, or carries a picture's bytes.
/// Nothing in it can name a local file.
struct WebContent {
  /// A link with one of these extensions is not worth a request to see whether it is a picture.
  private static let pageExtensions: Set<String> = ["html", "htm", "xhtml", "shtml"]

  private let offer: Offer
  private let html: HTMLScan
  private let page: WebURL?
  private let site: WebURL?
  /// What the address formats hold: for a picture in a link, the link.
  private let dragged: [SourceReference]

  init(_ offer: Offer, listed: SourceReference?) {
    self.offer = offer
    html = HTMLScan(offer.text(OfferType.html)?.bytes ?? [])
    page = OfferType.pages.lazy.compactMap(offer.firstLine).compactMap { WebURL($0) }.first
    site = offer.firstLine(OfferType.taint).flatMap { WebURL($0) }
    let pairs: [[UInt8]] =
      offer.text(OfferType.mozURL)?.lines(limit: 2 * Limits.itemsInDrop + 2, keepingBlank: true)
      ?? []
    let named: [SourceReference] = stride(from: 0, to: pairs.count, by: 2).compactMap {
      SourceReference(pairs[$0])
    }
    dragged = (named.nonEmpty ?? listed.map { [$0] } ?? []).filter { !$0.isFile }
  }

  var plans: [ImportPlan] {
    let plans: [ImportPlan]
    if html.images.count > 1 {
      // One with no candidate stays, so that the user hears of it.
      plans = html.images.map {
        plan(for: picture(in: $0), image: $0, link: resolve($0.link)?.address, isSelected: true)
      }
    } else if let single = singlePicture {
      plans = single.candidates.isEmpty ? [] : [single]
    } else {
      plans = (dragged.nonEmpty ?? html.links.compactMap(resolve)).map(\.plan)
    }
    return plans.map { plan in
      var plan: ImportPlan = plan
      plan.page = plan.page ?? page?.text
      plan.site = site?.text
      return plan
    }
  }

  private var singlePicture: ImportPlan? {
    var image: HTMLScan.Image? = html.images.first
    let promised: SourceReference? = resolve(offer.firstLine(OfferType.promiseURL))
    let originalType: String? = offer.types.first(where: OfferType.isOriginalBytes)
    let original: [UInt8]? = originalType.flatMap { offer.payloads[$0] }
    let encoded: [UInt8]? = offer.types.lazy.filter(OfferType.isPicture).compactMap {
      offer.payloads[$0]
    }.first
    guard image != nil || promised != nil || original != nil || encoded != nil else { return nil }
    // Pixels show that it had loaded. A slider changes `src`, and leaves its first picture in the rest.
    if encoded != nil, resolve(image?.source)?.address != nil, dragged.isEmpty {
      image?.deferred = []
      image?.deferredSizes = []
    }

    // With `srcset` the address formats hold the candidate that was displayed, and `src` another.
    let first: SourceReference? = dragged.first
    let isDisplayed: Bool =
      image.map { image in
        image.alternatives.contains {
          first?.address?.resolving($0) == first?.address && first != nil
        }
      } ?? true
    let picture: SourceReference? =
      promised ?? (isDisplayed ? first : nil) ?? image.flatMap(picture(in:))
    let link: WebURL? = (resolve(image?.link) ?? first)?.address

    var plan: ImportPlan = plan(
      for: picture, image: image, link: link, original: original,
      isSelected: dragged.isEmpty && promised == nil && original == nil)
    if let encoded { plan.candidates.append(.bytes(encoded)) }
    let offeredName: String? =
      offer.firstLine(OfferType.promiseName) ?? originalType.flatMap(Self.name(inType:))
    plan.fileName = Titles.meaningful(offeredName)
    return plan
  }

  /// The order of preference: the link's target if it is a picture itself, a known larger copy,
  /// the browser's untouched bytes, and then the picture's own address. A selection does not tell
  /// which of a picture's addresses was displayed, so its largest is tried.
  private func plan(
    for picture: SourceReference?, image: HTMLScan.Image?, link: WebURL?,
    original: [UInt8]? = nil, isSelected: Bool
  ) -> ImportPlan {
    var plan: ImportPlan = picture?.plan ?? ImportPlan(candidates: [])
    plan.caption = image?.caption
    if isSelected, let image, let largest = largestAlternative(of: image),
      largest != picture?.address
    {
      let isSamePicture: Bool = image.sizes.contains { resolve($0)?.address == largest }
      let better: [Candidate] = SourceReference.web(largest).plan.candidates.map(
        isSamePicture ? \.asGuess : \.asLikely)
      plan.candidates = better + plan.candidates.filter { !better.contains($0) }
    }
    if let original {
      let index: Int = plan.candidates.prefix { if case .guess = $0 { true } else { false } }.count
      plan.candidates.insert(.bytes(original), at: index)
    }
    guard let link, link != picture?.address else { return plan }
    // An address under an unknown name may be a logo, which must not beat the picture in hand.
    let wrapper: SearchWrapper? = SearchWrapper(link).flatMap { $0.isNamed ? $0 : nil }
    let target: WebURL = wrapper?.picture ?? link
    let isPage: Bool =
      target.path.hasSuffix("/") && target.query == nil
      || Self.pageExtensions.contains(Titles.fileExtension(of: target.fileName ?? ""))
    if !isPage { plan.candidates.insert(.guess(target.text), at: 0) }
    plan.page = wrapper?.page?.text ?? (target.endsLikePicture ? plan.page : target.text)
    return plan
  }

  private func picture(in image: HTMLScan.Image) -> SourceReference? {
    let source: SourceReference? = resolve(image.source)
    // A page that loads lazily keeps a tiny `data:` stand-in in `src`.
    guard source?.address == nil else { return source }
    return largestAlternative(of: image).map { .web($0) } ?? source
      ?? resolve(image.alternatives.first)
  }

  private func largestAlternative(of image: HTMLScan.Image) -> WebURL? {
    image.alternatives.lazy.compactMap { resolve($0)?.address }.first
  }

  private func resolve(_ written: String?) -> SourceReference? {
    guard let written else { return nil }
    if written.hasPrefix("//") {
      return WebURL("\((page ?? site)?.scheme ?? "https"):" + written).map { .web($0) }
    }
    if let absolute = SourceReference(written), !absolute.isFile { return absolute }
    let base: WebURL? =
      html.base.flatMap { WebURL($0) } ?? page ?? (written.hasPrefix("/") ? site : nil)
    return base?.resolving(written).map { .web($0) }
  }

  /// From `application/octet-stream;name="a.png"`.
  private static func name(inType type: String) -> String? {
    type.firstRange(of: "name=").map {
      String(type[$0.upperBound...].filter { $0 != "\"" && $0 != "\\" })
    }
  }
}
