package resolvetest

// Interwoven returns the files of a protocol in versions 1 to 3, whose declarations
// depend on those of other files in every way that the language has.
func Interwoven() map[string]string {
	return map[string]string{
		"protocol.toml": `versions = [{ number = 1 }, { number = 2 }, { number = 3 }]`,

		"types/spot.nmp": `## A place. See [Place].
Spot -> Struct:
  x: Coordinate
  (2) !note It grew.
  (2) held: VInt of block
    !default "log"
  name: CString
  id: Identifier`,

		"types/coordinate.nmp": `Coordinate -> UInt8`,

		"types/box.nmp": `Box[T] -> Struct:
  item: Optional[T]
Part -> Struct[n: UInt8]:
  @ n > 3:
    far: Bool`,

		"types/kind.nmp": `Kind -> Enum[VInt]:
  Small
  Large: VInt`,

		"types/tied.nmp": `Material -> Enum[VInt of block]:
  Air, Log, Stone`,

		"types/cube.nmp": `Cube -> Struct[lit: Bool]:
  solid: Tally[UInt16, tiles, except, "air"]
  tiles: Packed[2 * 2 * 2, 4, UInt8] of state
  @ lit:
    light: Coordinate`,

		"types/blocks.nmp": `block -> Registry[game]:
  air, log, stone`,

		"types/states.nmp": `state -> States[block]:
  log:
    axis: x, [y], z`,

		"types/biomes.nmp": `biome -> Registry:
  (3) !sent Biomes
  plain, hill`,

		"types/legend.nmp": `trait -> Legend[block]:
  !types Kind
  Solid:
    !for log
    age: Small
    (2) wet: Large`,

		"login/hello.nmp": `Hello(1, 0) -> Server:
  !effect both enter play if kind is Large
  kind: Kind`,

		"play/place.nmp": `## Sets a [Spot].
Place(2, 0) -> Client:
  !example {"spot": {"x": 200, "held": "stone", "name": "a", "id": "a:b"}, "state": "log[axis=z]"}
  spot: Spot
  state: VInt of state`,

		"play/sized.nmp": `Measure(1, 1) -> Both:
  kind: Tag[Kind]
  @ kind == Large:
    box: Box[Coordinate]
  n: UInt8
  part: Part[n]
  material: Material`,

		"play/bundle.nmp": `Bundle(1, 2) -> Client:
  !example {"inner": {"packet": "Biomes", "fields": {"first": "hill"}}}
  (3) !example {"inner": {"packet": "Biomes", "fields": {"first": 1}}}
  inner: Sized[VInt, Packet[play, Client]]`,

		"play/biomes.nmp": `Biomes(1, 3) -> Client:
  first: VInt of biome`,

		"play/trait.nmp": `Trait(1, 4) -> Client:
  !example {"block": "log", "index": "age"}
  block: VInt of block
  index: UInt8 of trait`,

		"play/terrain.nmp": `Terrain(1, 5) -> Client:
  data: Bytes[VInt] as Zlib[Cube[Given[lit: Bool]]]`,

		"play/own.nmp": `Own(1, "game:own") -> Client:
  at: Box[Coordinate]`,
	}
}
