int plugin_main(void);

int main(void) { return plugin_main(); }
