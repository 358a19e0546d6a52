import DecoderProtocol
import GalleryModel
import Localization
import Texts

extension QueryError: Explainable {
  package var explanation: String {
    let term = term.shortened(to: 60)
    return switch reason {
    case .wrongValue(let field): sentences(tr("“\(term)” is not understood."), field.usage)
    case .noGallery: tr("“\(term)” names no gallery.")
    case .severalGalleries(let paths): tr("“\(term)” fits several galleries: \(quotedList(paths)).")
    case .smartGallery: tr("“\(term)” names a smart gallery, which has no pictures of its own.")
    case .noModel: explain(ModelError.notInstalled)
    case .unanswered(let reason): reason
    case .tooManyTerms: tr("A query can have at most \(Limits.termsInQuery) terms.")
    }
  }
}

extension QueryToken.Field {
  /// The values that it takes, if there are only a few.
  package var choices: [String] {
    switch self {
    case .flag: Marks.Flag.allCases.map(\.rawValue)
    case .format: PictureFormat.allCases.map(\.rawValue)
    case .kind: PictureKind.allCases.map(\.rawValue)
    case .shape: PictureShape.allCases.map(\.rawValue)
    case .colour: NamedColor.allCases.map(\.rawValue) + [Cue.monochromeName]
    case .tag, .stars, .in, .taken, .added, .site, .shows: []
    }
  }

  fileprivate var usage: String {
    switch self {
    case .tag: tr("A tag must follow the colon, as in tag:sea.")
    case .in: tr("A gallery must follow the colon, as in in:Comic.")
    case .site: tr("A site must follow the colon, as in site:example.org.")
    case .shows: tr("A subject must follow the colon, as in shows:\"a dog on a beach\".")
    case .colour: tr("Write a code such as #dc1e1e, or one of \(choices.joined(separator: ", ")).")
    case .stars:
      tr("Write stars:3 for at least three stars, or stars:=3 for exactly three, from 0 to 5.")
    case .taken, .added:
      tr("Write a date as 2024, 2024-05 or 2024-05-17, and a range as 2024-03..2024-06.")
    case .flag, .format, .kind, .shape: tr("The choices are \(choices.joined(separator: ", ")).")
    }
  }
}

extension TitlePattern.UnknownField: Explainable {
  package var explanation: String {
    sentences(
      tr("“\(text.shortened(to: 40))” is not a field."),
      tr("The fields are \(TitlePattern.Field.list)."))
  }
}

extension TitlePattern.Field {
  package static var list: String { allCases.map { "{\($0.rawValue)}" }.joined(separator: ", ") }
}
