extends KinematicBody
# Walks in a circle. After each lap, the scene loads again.

const RADIUS = 5.0

var lap_seconds := 20.0
var _laps := 0.0


func _ready() -> void:
	Camscope.tune(self, "lap_seconds", {"min": 0.5, "max": 60, "unit": "s"})


func _process(delta: float) -> void:
	_laps += delta / lap_seconds
	translation = Vector3(RADIUS * sin(TAU * _laps), 0.5, RADIUS * cos(TAU * _laps))
	Camscope.value("laps", _laps)
	if _laps >= 1:
		get_tree().reload_current_scene()
