"""The window needs no more than OpenGL 2.1. `.ci/run` runs this on each version of ursina."""

from player import MIDDLE


def test_every_shader_compiles_on_opengl_2_1(play, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    monkeypatch.setenv("MESA_GLSL_VERSION_OVERRIDE", "120")
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    player.stroke(MIDDLE)
    compiled = player.ask("compile_shaders")
    assert compiled["opengl"].startswith("2.1 ")
    assert compiled["count"] > 50
    player.save()
    assert player.quit() == ""
