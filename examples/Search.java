import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Alpha-beta that answers {@code lazymax check -- java examples/Search.java}. */
public final class Search {
    /** A leaf has no children. Its path counts from 1. */
    private record Node(int value, List<Node> children, List<Integer> path) {}

    private final List<List<Integer>> read = new ArrayList<>();
    private final String line;
    private int at;
    private int move;

    private Search(String line) {
        this.line = line;
    }

    private int alphaBeta(Node node, int alpha, int beta, boolean isMax) {
        if (node.children().isEmpty()) {
            read.add(node.path());
            return node.value();
        }
        int best = isMax ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        for (Node child : node.children()) {
            int value = alphaBeta(child, alpha, beta, !isMax);
            if (isMax ? value > best : value < best) {
                best = value;
                move = node.path().isEmpty() ? child.path().get(0) : move;
            }
            alpha = isMax ? Math.max(alpha, best) : alpha;
            beta = isMax ? beta : Math.min(beta, best);
            if (alpha >= beta) {
                break;
            }
        }
        return best;
    }

    /** Reads a number, or a list such as [[3,12],-2]. */
    private Node parse(List<Integer> path) {
        List<Node> children = new ArrayList<>();
        if (line.charAt(at) != '[') {
            int start = at;
            while (",]".indexOf(line.charAt(at)) < 0) {
                at++;
            }
            return new Node(Integer.parseInt(line.substring(start, at)), children, path);
        }
        while (line.charAt(at++) != ']') {
            List<Integer> below = new ArrayList<>(path);
            below.add(children.size() + 1);
            children.add(parse(below));
        }
        return new Node(0, children, path);
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Search search = new Search(input.nextLine());
            int value = search.alphaBeta(search.parse(List.of()), Integer.MIN_VALUE, Integer.MAX_VALUE, true);
            System.out.println("{\"value\": " + value + ", \"move\": " + search.move + ", \"read\": " + search.read + "}");
        }
    }
}
