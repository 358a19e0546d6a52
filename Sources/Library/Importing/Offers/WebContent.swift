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
  /// What the URL types hold. For a picture in a link, that is the link.
  private let dragged: [SourceReference]

  init(_ offer: Offer, listed: SourceReference?) {
    self.offer = offer
    html = HTMLScan(utf8: offer.text(OfferType.html) ?? [])
    page = OfferType.pages.lazy.compactMap(offer.firstLine).compactMap { WebURL($0) }.first
    site = offer.firstLine(OfferType.taint).flatMap { WebURL($0) }
    let pairs = SourceLines.split(
      offer.text(OfferType.mozURL) ?? [], limit: 2 * Limits.itemsInDrop + 2, keepingBlank: true)
    let named = stride(from: 0, to: pairs.count, by: 2).compactMap { SourceReference(pairs[$0]) }
    dragged = (named.nonEmpty ?? [listed].compactMap { $0 }).filter { !$0.isFile }
  }

  var plans: [ImportPlan] {
    let plans: [ImportPlan]
    if html.images.count > 1 {
      // A plan without candidates is kept, so that its failure is reported.
      plans = html.images.map {
        plan(for: picture(in: $0), image: $0, link: resolve($0.link)?.url, isSelection: true)
      }
    } else if let single = singlePicture {
      plans = single.candidates.isEmpty ? [] : [single]
    } else {
      plans = (dragged.nonEmpty ?? html.links.compactMap(resolve)).map(\.plan)
    }
    return plans.map { plan in
      var plan = plan
      plan.page = plan.page ?? page?.text
      plan.site = site?.text
      return plan
    }
  }

  /// Nil if nothing in the offer marks it as a picture, as with a text link.
  private var singlePicture: ImportPlan? {
    var image = html.images.first
    let promised = resolve(offer.firstLine(OfferType.promiseURL))
    let originalType = offer.types.first(where: OfferType.isOriginalBytes)
    let original = originalType.flatMap { offer.payloads[$0] }
    let encoded = offer.types.filter(OfferType.isPicture).compactMap { offer.payloads[$0] }.first
    guard image != nil || promised != nil || original != nil || encoded != nil else { return nil }
    // A copy that comes with pixels had finished loading, so `src` is what was on screen. The lazy
    // attributes may be stale: a slideshow changes `src`, and leaves its first slide in them.
    if encoded != nil, resolve(image?.source)?.url != nil, dragged.isEmpty {
      image?.lazySources = []
      image?.lazySizes = []
    }

    let picture = promised ?? displayedSource(of: image) ?? image.flatMap(picture(in:))
    var plan = plan(
      for: picture, image: image, link: (resolve(image?.link) ?? dragged.first)?.url,
      original: original, isSelection: dragged.isEmpty && promised == nil && original == nil)
    if let encoded { plan.candidates.append(.bytes(encoded)) }
    let name = offer.firstLine(OfferType.promiseName) ?? originalType.flatMap(Self.name(inType:))
    plan.fileName = Titles.meaningful(name)
    return plan
  }

  /// With `srcset`, the URL types hold the size that was displayed, while `src` holds another.
  private func displayedSource(of image: HTMLImage?) -> SourceReference? {
    guard let first = dragged.first, let image else { return dragged.first }
    return image.alternatives.contains { first.url?.resolving($0) == first.url } ? first : nil
  }

  /// The order of preference: the link's target if it is a picture itself, a known larger copy,
  /// the browser's untouched bytes, and then the picture's own URL. A selection does not tell which
  /// size was displayed, so the largest is tried.
  private func plan(
    for picture: SourceReference?, image: HTMLImage?, link: WebURL?, original: [UInt8]? = nil,
    isSelection: Bool
  ) -> ImportPlan {
    var plan = picture?.plan ?? ImportPlan(candidates: [])
    plan.caption = image?.caption
    if isSelection, let image, let largest = largestAlternative(of: image), largest != picture?.url
    {
      let isSamePicture = image.sizes.contains { resolve($0)?.url == largest }
      let better = SourceReference.web(largest).plan.candidates.map {
        isSamePicture ? $0.asGuess : $0.asLikely
      }
      plan.candidates = better + plan.candidates.filter { !better.contains($0) }
    }
    if let original {
      plan.candidates.insert(.bytes(original), at: plan.candidates.prefix(while: \.isGuess).count)
    }
    guard let link, link != picture?.url else { return plan }
    // A URL under an unknown parameter may be a logo, which must not beat the picture in hand.
    let wrapper = SearchWrapper(link).flatMap { $0.hasKnownParameter ? $0 : nil }
    let target = wrapper?.picture ?? link
    let isPage =
      (target.path.hasSuffix("/") && target.query == nil)
      || Self.pageExtensions.contains(Titles.fileExtension(of: target.fileName ?? ""))
    if !isPage { plan.candidates.insert(.guess(target.text), at: 0) }
    plan.page = wrapper?.page?.text ?? (target.hasPictureExtension ? plan.page : target.text)
    return plan
  }

  private func picture(in image: HTMLImage) -> SourceReference? {
    let source = resolve(image.source)
    if source?.url != nil { return source }
    // A `data:` URI in `src` may be the tiny stand-in of a page that loads lazily.
    if let largest = largestAlternative(of: image) { return .web(largest) }
    return source ?? resolve(image.alternatives.first)
  }

  private func largestAlternative(of image: HTMLImage) -> WebURL? {
    image.alternatives.lazy.compactMap { resolve($0)?.url }.first
  }

  private func resolve(_ written: String?) -> SourceReference? {
    guard let written else { return nil }
    if written.hasPrefix("//") {
      return WebURL("\((page ?? site)?.scheme ?? "https"):" + written).map { .web($0) }
    }
    if let absolute = SourceReference(written), !absolute.isFile { return absolute }
    let base = html.base.flatMap { WebURL($0) } ?? page ?? (written.hasPrefix("/") ? site : nil)
    return base?.resolving(written).map { .web($0) }
  }

  /// The file name in a type such as `application/octet-stream;name="a.png"`.
  private static func name(inType type: String) -> String? {
    type.firstRange(of: "name=").map {
      String(type[$0.upperBound...].filter { $0 != "\"" && $0 != "\\" })
    }
  }
}
