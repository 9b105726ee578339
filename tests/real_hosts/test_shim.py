def test_each_host_takes_the_shims_notice_that_python_is_gone(world, host):
    shim = world.home / ".epitype/hooks/epitype-hook"
    shim.write_text(shim.read_text().replace("\npython=", "\npython=/gone"))
    assert "Epitype is off" in host.run("hello", [{"text": "Done."}]).seen_by_model(0)
