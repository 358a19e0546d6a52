import GLibBridge
import GalleryModel
import Localization
import PixelGeometry
import SalonData

/// The HTML of a web page, in pieces. Every text of the user's goes through `escaped`.
struct WebPageMarkup: Sendable {
  struct Source {
    let path: String
    let size: PixelSize
  }

  /// The least height of a row on a wide screen, as the style sheet has it.
  static let rowHeight: Double = 240
  static let cellRatios: ClosedRange<Double> = 0.4...5

  let order: ExportOrder

  var head: String {
    let title = escaped(order.title)
    let byline =
      order.byline.isEmpty ? "" : "<p class=\"byline\" dir=\"auto\">\(escaped(order.byline))</p>\n"
    let introduction = order.front.paragraphs.map { "<p dir=\"auto\">\(Markup.escape($0))</p>\n" }
      .joined()
    return """
      <!doctype html>
      <html>
      <meta charset="utf-8">
      <meta name="generator" content="Salon">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <link rel="icon" href="data:,">
      <title>\(title)</title>
      <style>
      \(Embedded.webPageStyle)</style>
      <header>
      <h1 dir="auto">\(title)</h1>
      \(byline)\(introduction)\(navigation)</header>
      <main\(hasWords ? " class=\"captioned\"" : "")>

      """
  }

  var foot: String {
    """
    </div>
    </main>
    <dialog aria-label="\(escaped(order.title))">
    <div id="stage" tabindex="-1" autofocus></div>
    <a id="counter" title="\(escaped(tr("Link to This Picture")))"></a>
    <div id="caption" aria-live="polite"></div>
    <a id="download" download hidden>\(escaped(tr("This browser cannot play the video. Download it instead.")))</a>
    \(button("previous", tr("Previous"), path: "M15 5l-7 7 7 7"))
    \(button("next", tr("Next"), path: "M9 5l7 7-7 7"))
    \(button("shut", tr("Close"), path: "M6 6l12 12M18 6L6 18"))
    </dialog>
    <script>
    \(Embedded.webPageScript)</script>
    </html>

    """
  }

  /// A picture, after the headings in front of it. `stills` go from the largest to the smallest.
  func figure(at index: Int, stills: [Source], moving: String?) -> String {
    let item = items[index]
    let facts = item.image.facts
    let ratio = (item.aspectRatio.clamped(to: Self.cellRatios) * 10_000).rounded() / 10_000
    let color = facts.underlayColor.hexCode
    let image = image(of: item, stills: stills, ratio: ratio)
    let animated = moving.map {
      "<picture><source media=\"(prefers-reduced-motion: no-preference)\" srcset=\"\($0)\">\(image)</picture>"
    }
    return opening(before: index) + """
      <figure id="\(index + 1)" class="\(facts.kind.rawValue)" style="--ratio:\(ratio);--backdrop:\(color)">\
      <a href="\(moving ?? stills[0].path)">\(facts.kind == .animation ? animated ?? image : image)</a>\
      \(caption(of: item, number: index + 1))</figure>

      """
  }

  private var items: [ExportItem] { order.contents.items }

  private var hasWords: Bool { order.settings.hasCaptions || order.settings.hasCredits }

  private var navigation: String {
    let links = order.contents.topHeadings.map {
      "<a href=\"#section-\($0.id)\" dir=\"auto\">\(escaped($0.name))</a>\n"
    }
    return links.count < 2 ? "" : "<nav>\n\(links.joined())</nav>\n"
  }

  private func opening(before index: Int) -> String {
    guard items.startsGroup(at: index) else { return "" }
    let headings = items.headings(before: index)
    let lines = headings.indices.map { level in
      let tag = "h\(min(level + 2, 6))"
      return
        "<\(tag) id=\"section-\(headings[level].id)\" dir=\"auto\">\(escaped(headings[level].name))</\(tag)>\n"
    }
    return (index > 0 ? "</div>\n" : "") + lines.joined() + "<div class=\"rows\">\n"
  }

  /// A phone's rows are higher if there are words under the pictures.
  private func image(of item: ExportItem, stills: [Source], ratio: Double) -> String {
    var widths: Set<Int> = []
    let candidates = stills.reversed().filter { widths.insert($0.size.width).inserted }.map {
      "\($0.path) \($0.size.width)w"
    }
    let phoneWidth = min(Int(ratio * (hasWords ? 62 : 36)), 92)
    let sizes = "(max-width: 600px) \(phoneWidth)vw, \(Int(ratio * Self.rowHeight) - 1)px"
    return """
      <img src="\(stills[stills.count - 1].path)" alt="\(escaped(item.caption))" \
      srcset="\(candidates.joined(separator: ", "))" sizes="\(sizes)" \
      width="\(stills[0].size.width)" height="\(stills[0].size.height)" loading="lazy">
      """
  }

  private func caption(of item: ExportItem, number: Int) -> String {
    var parts: [String] = []
    if order.settings.hasNumbers { parts.append("<b>\(number)</b>") }
    if order.settings.hasCaptions {
      parts.append("<span dir=\"auto\">\(escaped(item.caption))</span>")
    }
    if order.settings.hasCredits, !item.credit.isEmpty {
      let text = escaped(item.credit)
      let link = item.sourcePage.map {
        "<a href=\"\(Markup.escape($0.text))\" rel=\"noreferrer\">\(text)</a>"
      }
      parts.append("<small dir=\"auto\">\(link ?? text)</small>")
    }
    return parts.isEmpty ? "" : "<figcaption>\(parts.joined(separator: " "))</figcaption>"
  }

  private func button(_ id: String, _ label: String, path: String) -> String {
    "<button id=\"\(id)\" aria-label=\"\(escaped(label))\"><svg viewBox=\"0 0 24 24\"><path d=\"\(path)\"/></svg></button>"
  }

  private func escaped(_ text: String) -> String { Markup.escape(text.asCaption) }
}
