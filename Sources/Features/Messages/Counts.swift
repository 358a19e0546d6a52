import Localization

/// "1 picture", "1,200 pictures".
package func pictureCount(_ count: Int) -> String { tr(count, "{n} picture", "{n} pictures") }
