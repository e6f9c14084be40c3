export * from "woad-targets";
