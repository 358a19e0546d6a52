/// The files of this folder that are compiled into the program, so that it runs from anywhere.
package enum Embedded {
  package static var webPage: String {
    String(decoding: PackageResources.gallery_html, as: UTF8.self)
  }
  package static var style: String { String(decoding: PackageResources.style_css, as: UTF8.self) }
}
