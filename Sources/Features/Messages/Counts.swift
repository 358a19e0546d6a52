import Localization
import Texts

/// "1 picture", "1,200 pictures".
package func pictureCount(_ count: Int) -> String { tr(count, "{n} picture", "{n} pictures") }

/// Users' names in quotes, with commas between them. Beyond twenty, an ellipsis stands for the rest.
package func quotedList(_ names: [String]) -> String {
  let quoted = names.prefix(20).map { tr("“\($0.shortened(to: 200))”") }
  return (quoted + (names.count > quoted.count ? ["…"] : [])).joined(separator: ", ")
}

/// Says that some pictures lack what is written in their files.
package func labelOffer(_ count: Int) -> String {
  tr(
    count, "{n} picture has a title, tags or stars in its file.",
    "{n} pictures have titles, tags or stars in their files.")
}
