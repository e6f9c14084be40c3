export * from "woad-full";
