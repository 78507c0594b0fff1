// A single-port RAM of 64-bit words with byte enables. An access gives the word's old value in the
// next cycle, and that holds until the next access.
module ram_bytes
  import lane_pkg::*, mem_pkg::*;
#(
  parameter  int unsigned Words = 1024,
  localparam int unsigned AddressBits = $clog2(Words)
) (
  input  logic                   clk_i,
  input  logic                   enable_i,
  input  logic [AddressBits-1:0] address_i,
  input  logic [7:0]             write_bytes_i,
  input  word_t                  write_data_i,
  output word_t                  read_data_o
);

  word_t words[Words];

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [AddressBits-1:0] address = address_i;
      automatic logic [7:0]             bytes = write_bytes_i;
      read_data_o <= words[address];
      if (bytes != '0) begin
        automatic word_t bits = bits_of(bytes);
        // Only this block sees `words`, so it writes at once, which saves a simulator a buffer.
        /* verilator lint_off BLKSEQ */
        words[address] = words[address] & ~bits | write_data_i & bits;
        /* verilator lint_on BLKSEQ */
      end
    end
  end

endmodule
