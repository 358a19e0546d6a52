/// Makes a DNG whose sensor saw quarters of red, green, blue and yellow.
package struct RawFile {
  private typealias Entry = (tag: Int, type: Int, values: [Int])

  package static let width = 600
  package static let height = 400

  package var preview: (jpeg: [UInt8], width: Int, height: Int)?
  package var orientation = 1
  package var compression = 1

  package init() {}

  /// The directories, then the preview, and last the sensor data.
  package var bytes: [UInt8] {
    let (mainOffset, sensorOffset, dataOffset) = (8, 1024, 2048)
    let jpeg = preview?.jpeg ?? []
    let matrix = [32406, -15372, -4986, -9689, 18758, 415, 557, -2040, 10570].flatMap {
      [$0, 10000]
    }
    let camera: [Entry] = [
      (271, 2, "Salon\0".utf8.map(Int.init)), (272, 2, "Test One\0".utf8.map(Int.init)),
      (274, 3, [orientation]),
      (50706, 1, [1, 4, 0, 0]), (50721, 10, matrix), (50728, 5, [1, 1, 1, 1, 1, 1]),
    ]
    let sensor: [Entry] = [
      (254, 4, [0]), (256, 4, [Self.width]), (257, 4, [Self.height]), (258, 3, [16]),
      (259, 3, [compression]),
      (262, 3, [32803]), (273, 4, [dataOffset + jpeg.count]), (277, 3, [1]),
      (278, 4, [Self.height]),
      (279, 4, [Self.sensorData.count]), (33421, 3, [2, 2]), (33422, 1, [0, 1, 1, 2]),
      (50717, 4, [65535]),
    ]
    var main = camera + sensor
    if let preview {
      main =
        camera + [
          (254, 4, [1]), (256, 4, [preview.width]), (257, 4, [preview.height]),
          (258, 3, [8, 8, 8]), (259, 3, [7]),
          (262, 3, [6]), (273, 4, [dataOffset]), (277, 3, [3]), (278, 4, [preview.height]),
          (279, 4, [jpeg.count]),
          (330, 4, [sensorOffset]),
        ]
    }
    var file = Array("MM\0*\0\0\0\u{08}".utf8) + Self.directory(main, at: mainOffset)
    file += repeatElement(0, count: sensorOffset - file.count)
    file += Self.directory(sensor, at: sensorOffset)
    file += repeatElement(0, count: dataOffset - file.count)
    return file + jpeg + Self.sensorData
  }

  private static let sensorData: [UInt8] = (0..<height).flatMap { y in
    (0..<width).flatMap { x -> [UInt8] in
      let lit = [[0], [1], [2], [0, 1]][2 * x / width + 2 * y / height * 2]
      return lit.contains(x % 2 + y % 2) ? [0xC0, 0] : [1, 0]
    }
  }

  private static func directory(_ entries: [Entry], at offset: Int) -> [UInt8] {
    var table: [UInt8] = [0, UInt8(entries.count)]
    var extra: [UInt8] = []
    for (tag, type, values) in entries.sorted(by: { $0.tag < $1.tag }) {
      let content = values.flatMap { Pictures.bigEndian($0).suffix([1: 1, 2: 1, 3: 2][type] ?? 4) }
      table +=
        Pictures.bigEndian(tag << 16 | type)
        + Pictures.bigEndian([5, 10].contains(type) ? values.count / 2 : values.count)
      if content.count <= 4 {
        table += (content + [0, 0, 0]).prefix(4)
      } else {
        table += Pictures.bigEndian(offset + 6 + 12 * entries.count + extra.count)
        extra += content
      }
    }
    return table + [0, 0, 0, 0] + extra
  }
}
