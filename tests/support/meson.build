test_support_dep = declare_dependency()
