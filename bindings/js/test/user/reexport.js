export * from "woad";
